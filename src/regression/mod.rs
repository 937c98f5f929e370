//! Logistic regression: the exercise as the course writes it, and the tuned descent.

//! A classifier for any classes, with an honest account of how good it is.

//! What the regression is given for a picture: raw pixels or a pretrained network's outputs.

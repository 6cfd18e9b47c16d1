"""A knockout's stages, level games and corrections."""

"""A whole world as one TOML file."""

"""The pages of one run. With an HX-Request header, each answers with its play area alone."""

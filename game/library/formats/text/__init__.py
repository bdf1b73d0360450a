"""The parts of text as people and chatbots write it. `../loose_text.py` says how they fit together."""

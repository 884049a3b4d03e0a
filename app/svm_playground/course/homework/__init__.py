"""Problems for pencil and paper, and judging answers to them."""

"""What instructions mean, as terms. One that is not written down here fails the proof."""

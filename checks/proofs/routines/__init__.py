"""What each field routine must compute, and the proof that its instructions do."""

"""What a gun's hit hands on to the roll for its effect, on the IFT or To Kill."""

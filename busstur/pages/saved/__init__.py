"""What a browser keeps: one backup of it all, and taking turns at one device."""

"""What is printed above the views. Every number belongs to a real update."""

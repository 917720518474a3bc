"""What research of either kind shares once it is saved: its files, listing, favourites, cost and link."""

"""Shared tables: games that live on the server, with each player on a phone of their own."""

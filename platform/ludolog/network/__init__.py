"""Races and duels over the network: the protocol, the server and its client."""

"""The teacher's side of set work: setting it, the slips, the hand-ins and the grid."""

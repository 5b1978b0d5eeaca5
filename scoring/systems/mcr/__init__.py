"""Chinese Official mahjong (MCR), in the convention that Botzone and tziakcha share."""

"""Chinese Classical: points, doubles and limit hands, for winners and losers."""

"""Our memory network for any words: the shipped `memn2n` and `memnn`. Read encoder, hops and response in turn."""

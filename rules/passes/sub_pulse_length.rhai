// A sub-pulse lasts `shortest` seconds, or longer if an increment would have more than `most` of them.
max(params.shortest, increment() / params.most)

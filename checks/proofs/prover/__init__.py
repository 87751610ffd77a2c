"""Shows congruences and bounds of terms, for all values of their inputs.

The method is that of CryptoLine (Tsai, Wang and Yang, 2017; Fu and others, 2019). Each carry and
high word is a variable with an equation, and these cancel when the equations are substituted. What
is left are the carries that the code drops, and each must be shown to be known.
"""

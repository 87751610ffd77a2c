from oddcurve._batch import exchange
from oddcurve._sealing_batch import open

__all__ = ["exchange", "open"]

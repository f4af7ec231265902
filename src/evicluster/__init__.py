from ._corpus import Corpus
from ._distances.measure import PAPER_METRICS
from ._distances.pairwise import cdist, pairwise_metrics, pdist
from ._errors import *
from ._records import Record
from ._text.encode import encode

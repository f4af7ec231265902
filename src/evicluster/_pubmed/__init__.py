"""PubMed to records, through NCBI's E-utilities."""

"""The Cutoff page’s pictures. `payload.report_payload` gives the whole page in one call."""

echo log of B >&2
echo SSENSEEENNNNNND

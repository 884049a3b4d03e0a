"""The pages' content security policy."""

POLICY = (
    "default-src 'none'; script-src 'self'{scripts}; style-src 'self'{styles}; img-src 'self' blob: data:; "
    "font-src 'self'; connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'self'"
)
# A sandboxed iframe can start a worker only from a data: address.
STATIC_POLICY = POLICY.format(scripts=" 'wasm-unsafe-eval'", styles="") + "; worker-src 'self' data:"

"""What runs in a static site's worker (see static/js/hosts/site/worker.js)."""

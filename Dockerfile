FROM python:3.12-slim AS build
WORKDIR /source
COPY pyproject.toml README.md ./
COPY app app
COPY static static
COPY templates templates
RUN python -m venv /opt/playground && /opt/playground/bin/pip install --no-cache-dir .

FROM python:3.12-slim
COPY --from=build /opt/playground /opt/playground
ENV SVM_PLAYGROUND_HOST=0.0.0.0
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=90s \
    CMD ["/opt/playground/bin/python", "-c", "import os, sys, http.client as h; from svm_playground.settings import Settings; c = h.HTTPConnection('127.0.0.1', Settings.from_environment(os.environ).port); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["/opt/playground/bin/svm-playground"]

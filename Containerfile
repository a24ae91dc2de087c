# Serves ppc's page on port 8080, as an ordinary user. docs/install.md says how to use it.
ARG BASE=debian:12-slim

FROM $BASE AS build
COPY . /source
RUN /source/bootstrap build && cmake --install /source/build --strip --prefix /ppc && rm /ppc/bin/ppc-lsp

FROM $BASE
RUN apt-get update && apt-get install --yes --no-install-recommends graphviz z3 && rm -rf /var/lib/apt/lists/* /var/cache/apt/*
COPY --from=build /ppc /usr/local
USER 65534:65534
WORKDIR /tmp
ENV XDG_CACHE_HOME=/tmp
EXPOSE 8080
CMD ["ppc-serve", "-listen", "0.0.0.0:8080"]

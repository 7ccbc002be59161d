FROM maven:3.10-eclipse-temurin-25 AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 mvn -B -q -Dquick -Dmaven.test.skip -pl app -am package

FROM eclipse-temurin:25-jre-noble
# The distribution's servers/ folder is left out: only `playlog dev` uses it.
COPY --from=build /source/app/target/playlog/playlog/bin /opt/playlog/bin
COPY --from=build /source/app/target/playlog/playlog/lib /opt/playlog/lib
ENV PATH=/opt/playlog/bin:$PATH
USER 10001:10001
WORKDIR /tmp
ENTRYPOINT ["playlog"]
CMD ["--help"]

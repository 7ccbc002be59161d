package playlog.benchmark;

import java.time.Duration;
import playlog.fixture.ChildProcess;
import playlog.fixture.Deployment;

/** One side's process, with a topic and tables of its own and the traffic for them. Two of these take turns. */
record SteadyIngester(String name, Deployment deployment, ChildProcess program, SteadyTraffic traffic)
        implements AutoCloseable {

    static SteadyIngester start(BenchmarkServers servers, SystemUnderTest system) {
        Deployment deployment = servers.deploy(8);
        return new SteadyIngester(system.name(), deployment, system.start(deployment), new SteadyTraffic(deployment));
    }

    Duration cpu() {
        return BenchmarkServers.cpu(program.process());
    }

    @Override
    public void close() {
        traffic.close();
        program.close();
        deployment.cql("DROP KEYSPACE $keyspace");
        deployment.close();
    }
}

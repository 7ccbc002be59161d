package playlog.load;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import playlog.load.drive.OpenLoopPacer;
import playlog.load.report.NumberFormats;
import playlog.load.workload.TrackSampler;
import playlog.load.workload.TrafficProfile;
import playlog.load.workload.Workload;

/**
 * The settings of a run, with every default and the end time resolved.
 *
 * @param users null to derive it from the number of events
 * @param rate plays a second, or {@link OpenLoopPacer#UNPACED}; in a ramp, the first step's
 * @param events how many to send; in a ramp, in the first step
 * @param stepDuration how long each step of a ramp lasts, or null without {@code --ramp}
 */
public record LoadPlan(
        TrafficProfile profile,
        List<Path> catalogs,
        long seed,
        Instant end,
        @Nullable Integer users,
        long rate,
        long events,
        @Nullable Duration stepDuration,
        long readRate,
        @Nullable Duration maxFreshness,
        boolean verify) {

    static long eventsIn(Duration duration, long rate) {
        return Math.max(1, Math.round(rate * (duration.toMillis() / 1000.0)));
    }

    public int usersFor(long events) {
        return users == null ? profile.defaultUsers(events) : users;
    }

    /** Each step of a ramp has its own seed, and so its own users. */
    Workload workload(TrackSampler sampler, int stepNumber, long events) {
        return new Workload(profile, sampler, seed + stepNumber, usersFor(events), events, end);
    }

    /** The command line that reproduces this run's plays. */
    public String command() {
        StringJoiner command = new StringJoiner(" ").add("playlog load --profile " + profile);
        command.add(
                stepDuration == null
                        ? "--events " + events
                        : "--ramp --duration " + NumberFormats.option(stepDuration));
        if (stepDuration == null || users != null) {
            command.add("--users " + usersFor(events));
        }
        if (rate != OpenLoopPacer.UNPACED) {
            command.add("--rate " + rate);
        }
        if (readRate > 0) {
            command.add("--read-rate " + readRate);
        }
        if (maxFreshness != null) {
            command.add("--max-freshness " + NumberFormats.option(maxFreshness));
        }
        catalogs.forEach(file -> command.add("--catalog " + shellQuote(file.toString())));
        command.add("--seed " + seed).add("--end " + end);
        return verify ? command + " --verify" : command.toString();
    }

    private static String shellQuote(String text) {
        return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}

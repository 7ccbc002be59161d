package playlog.imports;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;
import playlog.event.Play;
import playlog.event.Timestamps;
import playlog.event.UserIds;
import playlog.service.UsageException;

/** What the files themselves may leave open. */
final class ReadOptions {
    @Option(
            names = "--user",
            paramLabel = "ID",
            converter = UserId.class,
            description = "Whose history this is, as a UUID. Event files and catalogs need none.")
    @Nullable
    UUID user;

    @Option(
            names = "--from",
            paramLabel = "TIME",
            converter = Moment.class,
            description = "Leave out plays that began before this timestamp or UTC date.")
    @Nullable
    Instant from;

    @Option(
            names = "--to",
            paramLabel = "TIME",
            converter = Moment.class,
            description = "Leave out plays that began at or after this timestamp or UTC date.")
    @Nullable
    Instant to;

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            converter = Zone.class,
            description = "The zone of CSV times that have no offset, such as UTC or Europe/Berlin.")
    @Nullable
    ZoneId zone;

    @Option(names = "--date-order", paramLabel = "dmy|mdy|ymd", description = "How to read a date such as 01/02/2024.")
    Times.@Nullable DateOrder dateOrder;

    void requireValid() {
        if (from != null && to != null && !from.isBefore(to)) {
            throw new UsageException("--from must be earlier than --to.");
        }
    }

    void requireInWindow(Play play) throws LeftOutException {
        if (from != null && play.timestamp().isBefore(from)) {
            throw new LeftOutException("began before --from");
        }
        if (to != null && !play.timestamp().isBefore(to)) {
            throw new LeftOutException("began at or after --to");
        }
    }

    static final class UserId implements ITypeConverter<UUID> {
        @Override
        public UUID convert(String text) {
            UUID id = UserIds.parse(text);
            if (id == null) {
                throw new TypeConversionException(UserIds.RULE);
            }
            return id;
        }
    }

    static final class Moment implements ITypeConverter<Instant> {
        @Override
        public Instant convert(String text) {
            try {
                return Timestamps.parse(text.contains(":") ? text : text + "T00:00Z");
            } catch (DateTimeException e) {
                throw new TypeConversionException("must be like 2024-01-31 or 2024-01-31T18:00:00Z");
            }
        }
    }

    static final class Zone implements ITypeConverter<ZoneId> {
        @Override
        public ZoneId convert(String text) {
            try {
                return ZoneId.of(text);
            } catch (DateTimeException e) {
                throw new TypeConversionException("must be like UTC, Europe/Berlin or +05:30");
            }
        }
    }
}

package playlog.imports;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.UUID;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;
import playlog.event.Timestamps;
import playlog.event.UserIds;

/** Reads the values on the command line. */
final class Arguments {
    private Arguments() {}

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

package playlog.ingest.source.format;

import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Iterables;
import com.google.protobuf.AnyProto;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DurationProto;
import com.google.protobuf.EmptyProto;
import com.google.protobuf.FieldMaskProto;
import com.google.protobuf.StructProto;
import com.google.protobuf.TimestampProto;
import com.google.protobuf.WrappersProto;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Protobuf's own message types, and what their values mean. */
final class WellKnownTypes {
    /** By the name they are imported under. A registry does not list these among a schema's references. */
    static final Map<String, FileDescriptor> FILES = Stream.of(
                    AnyProto.getDescriptor(),
                    DurationProto.getDescriptor(),
                    EmptyProto.getDescriptor(),
                    FieldMaskProto.getDescriptor(),
                    StructProto.getDescriptor(),
                    TimestampProto.getDescriptor(),
                    WrappersProto.getDescriptor())
            .collect(toMap(FileDescriptor::getName, file -> file));

    private WellKnownTypes() {}

    static boolean includes(Descriptor type) {
        return FILES.get(type.getFile().getName()) == type.getFile();
    }

    /** The members themselves, for any other type. */
    static @Nullable Object meaning(Descriptor type, Map<String, @Nullable Object> members) throws MalformedException {
        if (!includes(type)) {
            return members;
        }
        try {
            return switch (type.getName()) {
                case "Timestamp" -> Instant.EPOCH.plus(duration(members));
                case "Duration" -> duration(members);
                case "Struct" -> members.getOrDefault("fields", Map.of());
                case "ListValue" -> members.getOrDefault("values", List.of());
                case "Value" -> members.containsKey("null_value") ? null : Iterables.getLast(members.values(), null);
                default -> type.getFile() == WrappersProto.getDescriptor() ? member(type, "value", members) : members;
            };
        } catch (DateTimeException | ArithmeticException _) {
            throw new MalformedException("has a time that is out of range");
        }
    }

    /** The named member, or its default. */
    static @Nullable Object member(Descriptor type, String name, Map<String, @Nullable Object> members) {
        FieldDescriptor field = type.findFieldByName(name);
        return field == null || members.containsKey(name) ? members.get(name) : defaultOf(field);
    }

    static Object defaultOf(FieldDescriptor field) {
        return switch (field.getJavaType()) {
            case BOOLEAN -> false;
            case STRING, BYTE_STRING -> "";
            case ENUM -> field.getEnumType().getValues().getFirst().getName();
            case MESSAGE -> Map.of();
            case INT, LONG, FLOAT, DOUBLE -> 0;
        };
    }

    private static Duration duration(Map<String, @Nullable Object> members) {
        return Duration.ofSeconds(number(members.get("seconds")), number(members.get("nanos")));
    }

    private static long number(@Nullable Object member) {
        return member instanceof Number number ? number.longValue() : 0;
    }
}

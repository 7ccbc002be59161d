package playlog.ingest.source.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import com.google.common.primitives.Ints;
import com.google.protobuf.CodedInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;
import playlog.format.json.JsonRecords;

/**
 * One Avro payload. Avro's own decoder allocates whatever size a record claims. Protobuf's stream checks each size first,
 * and encodes numbers as Avro does.
 */
final class AvroInput {
    /** A list of nulls takes no bytes, so the record's size does not bound its values. */
    private static final int MAX_VALUES = 2 * JsonRecords.MAX_RECORD_BYTES;

    private final FramedValue value;
    private final CodedInputStream input;
    private int values;

    AvroInput(FramedValue value) {
        this.value = value;
        input = value.payload();
    }

    @Nullable
    Object read(Schema schema) throws IOException {
        return next(schema, true, 0);
    }

    void skip(Schema schema) throws IOException {
        next(schema, false, 0);
    }

    /** A union's branch or an enum's symbol. */
    <T> T choose(List<T> choices) throws IOException {
        long index = input.readSInt64();
        if (index < 0 || index >= choices.size()) {
            throw new MalformedException("has a union branch or an enum symbol that does not exist");
        }
        return choices.get((int) index);
    }

    void requireEnd() throws IOException {
        if (!input.isAtEnd()) {
            throw new MalformedException("has bytes left over");
        }
    }

    private @Nullable Object next(Schema schema, boolean wanted, int depth) throws IOException {
        if (++values > MAX_VALUES || depth > JsonRecords.MAX_NESTING) {
            throw MalformedException.tooComplex();
        }
        Object plain = switch (schema.getType()) {
            case NULL -> null;
            case BOOLEAN -> input.readRawByte() != 0;
            case INT, LONG -> input.readSInt64();
            case FLOAT -> input.readFloat();
            case DOUBLE -> input.readDouble();
            case ENUM -> choose(schema.getEnumSymbols());
            case STRING -> text(wanted);
            case BYTES -> bytes(input.readSInt64(), wanted);
            case FIXED -> bytes(schema.getFixedSize(), wanted);
            case UNION -> next(choose(schema.getTypes()), wanted, depth);
            case RECORD -> record(schema, wanted, depth + 1);
            case ARRAY -> list(schema.getElementType(), wanted, depth + 1);
            case MAP -> map(schema.getValueType(), wanted, depth + 1);
        };
        return wanted && plain != null ? AvroLogicalTypes.meaning(schema.getLogicalType(), plain) : null;
    }

    private Map<String, @Nullable Object> record(Schema schema, boolean wanted, int depth) throws IOException {
        Map<String, @Nullable Object> record = wanted ? new LinkedHashMap<>() : Map.of();
        for (Schema.Field field : schema.getFields()) {
            Object member = next(field.schema(), wanted, depth);
            if (wanted) {
                record.put(field.name(), member);
            }
        }
        return record;
    }

    private List<@Nullable Object> list(Schema items, boolean wanted, int depth) throws IOException {
        List<@Nullable Object> list = new ArrayList<>();
        for (long left = blockSize(); left > 0; left = left > 1 ? left - 1 : blockSize()) {
            list.add(next(items, wanted, depth));
        }
        return list;
    }

    private Map<String, @Nullable Object> map(Schema members, boolean wanted, int depth) throws IOException {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (long left = blockSize(); left > 0; left = left > 1 ? left - 1 : blockSize()) {
            map.put(text(wanted), next(members, wanted, depth));
        }
        return map;
    }

    /** A negative count is followed by the block's size in bytes. */
    private long blockSize() throws IOException {
        long count = input.readSInt64();
        if (count < 0) {
            input.readSInt64();
        }
        return Math.abs(count);
    }

    private String text(boolean wanted) throws IOException {
        int size = Ints.saturatedCast(input.readSInt64());
        int start = skipBytes(size);
        if (wanted && !Utf8.isWellFormed(value.bytes(), start, size)) {
            throw new MalformedException("has text that is not UTF-8");
        }
        return wanted ? new String(value.bytes(), start, size, UTF_8) : "";
    }

    private byte @Nullable [] bytes(long claimed, boolean wanted) throws IOException {
        int size = Ints.saturatedCast(claimed);
        int start = skipBytes(size);
        return wanted ? Arrays.copyOfRange(value.bytes(), start, start + size) : null;
    }

    /** Returns where the bytes start. */
    private int skipBytes(int size) throws IOException {
        int start = value.start() + input.getTotalBytesRead();
        input.skipRawBytes(size);
        return start;
    }
}

package playlog.ingest.source.format;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import playlog.format.json.JsonRecords;

/** One Protobuf payload, read field by field into plain Java values. */
final class ProtobufInput {
    private final CodedInputStream input;
    private int tag;
    private int depth;

    ProtobufInput(CodedInputStream input) {
        this.input = input;
    }

    /** The next field's number, or 0 at the end of the message. */
    int nextField() throws IOException {
        tag = input.readTag();
        return WireFormat.getTagFieldNumber(tag);
    }

    void skip() throws IOException {
        input.skipField(tag);
    }

    /** Steps into the current field's message, and returns what {@link #leave} needs. */
    int enter() throws IOException {
        requireWireType(WireFormat.WIRETYPE_LENGTH_DELIMITED);
        if (++depth > JsonRecords.MAX_NESTING) {
            throw MalformedException.tooComplex();
        }
        return input.pushLimit(input.readRawVarint32());
    }

    void leave(int outerLimit) {
        depth--;
        input.popLimit(outerLimit);
    }

    /** The rest of the current message, by the fields' names. */
    Map<String, @Nullable Object> members(Descriptor type) throws IOException {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (int number = nextField(); number != 0; number = nextField()) {
            FieldDescriptor field = type.findFieldByNumber(number);
            if (field == null) {
                skip();
            } else {
                members.put(field.getName(), merge(field, members.get(field.getName())));
            }
        }
        return members;
    }

    /** The current field's value. A list or a map comes in pieces, so it is added to what this returned before. */
    @SuppressWarnings("unchecked")
    @Nullable
    Object merge(FieldDescriptor field, @Nullable Object earlier) throws IOException {
        if (field.isMapField()) {
            Map<String, @Nullable Object> map =
                    earlier == null ? new LinkedHashMap<>() : (Map<String, @Nullable Object>) earlier;
            Descriptor type = field.getMessageType();
            Map<String, @Nullable Object> entry = nestedMembers(type);
            map.put(
                    String.valueOf(WellKnownTypes.member(type, "key", entry)),
                    WellKnownTypes.member(type, "value", entry));
            return map;
        }
        if (!field.isRepeated()) {
            return single(field);
        }
        List<@Nullable Object> list = earlier == null ? new ArrayList<>() : (List<@Nullable Object>) earlier;
        if (field.isPackable() && WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_LENGTH_DELIMITED) {
            int outer = enter();
            while (!input.isAtEnd()) {
                list.add(value(field));
            }
            leave(outer);
        } else {
            list.add(single(field));
        }
        return list;
    }

    private @Nullable Object single(FieldDescriptor field) throws IOException {
        requireWireType(field.getLiteType().getWireType());
        return value(field);
    }

    private @Nullable Object value(FieldDescriptor field) throws IOException {
        return switch (field.getType()) {
            case BOOL -> input.readBool();
            case INT32 -> input.readInt32();
            case SINT32 -> input.readSInt32();
            case SFIXED32 -> input.readSFixed32();
            case UINT32 -> Integer.toUnsignedLong(input.readUInt32());
            case FIXED32 -> Integer.toUnsignedLong(input.readFixed32());
            case INT64 -> input.readInt64();
            case SINT64 -> input.readSInt64();
            case SFIXED64 -> input.readSFixed64();
            case UINT64 -> unsigned(input.readUInt64());
            case FIXED64 -> unsigned(input.readFixed64());
            case FLOAT -> input.readFloat();
            case DOUBLE -> input.readDouble();
            case STRING -> input.readStringRequireUtf8();
            case BYTES -> Base64.getEncoder().encodeToString(input.readByteArray());
            case ENUM -> symbol(field, input.readEnum());
            case MESSAGE -> WellKnownTypes.meaning(field.getMessageType(), nestedMembers(field.getMessageType()));
            case GROUP -> throw new MalformedException("has a group, which cannot be mapped");
        };
    }

    private Map<String, @Nullable Object> nestedMembers(Descriptor type) throws IOException {
        int outer = enter();
        Map<String, @Nullable Object> members = members(type);
        leave(outer);
        return members;
    }

    private void requireWireType(int expected) throws MalformedException {
        if (WireFormat.getTagWireType(tag) != expected) {
            throw new MalformedException("has a field of the wrong type");
        }
    }

    /** A number that the schema has no name for stays a number. */
    private static Object symbol(FieldDescriptor field, int number) {
        EnumValueDescriptor symbol = field.getEnumType().findValueByNumber(number);
        return symbol == null ? number : symbol.getName();
    }

    private static Number unsigned(long bits) {
        return bits >= 0 ? Long.valueOf(bits) : new BigInteger(Long.toUnsignedString(bits));
    }
}

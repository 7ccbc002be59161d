package playlog.ingest.source.format;

import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.EnumDescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.squareup.wire.Syntax;
import com.squareup.wire.schema.Field;
import com.squareup.wire.schema.Location;
import com.squareup.wire.schema.internal.parser.EnumElement;
import com.squareup.wire.schema.internal.parser.FieldElement;
import com.squareup.wire.schema.internal.parser.MessageElement;
import com.squareup.wire.schema.internal.parser.ProtoFileElement;
import com.squareup.wire.schema.internal.parser.ProtoParser;
import com.squareup.wire.schema.internal.parser.TypeElement;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns .proto text into as much of a descriptor as decoding needs. Linking resolves the type names. */
final class ProtoText {
    private static final Set<String> SCALARS = Set.of(
            "bool bytes double fixed32 fixed64 float int32 int64 sfixed32 sfixed64 sint32 sint64 string uint32 uint64"
                    .split(" "));
    private static final Pattern MAP = Pattern.compile("map<\\s*(\\S+?)\\s*,\\s*(\\S+?)\\s*>");

    private ProtoText() {}

    static FileDescriptorProto.Builder parse(String text) {
        ProtoFileElement parsed = ProtoParser.Companion.parse(Location.get("schema.proto"), text);
        FileDescriptorProto.Builder file = FileDescriptorProto.newBuilder()
                .setPackage(requireNonNullElse(parsed.getPackageName(), ""))
                .setSyntax(parsed.getSyntax() == Syntax.PROTO_3 ? "proto3" : "proto2")
                .addAllDependency(parsed.getImports());
        parsed.getPublicImports()
                .forEach(name ->
                        file.addPublicDependency(file.getDependencyCount()).addDependency(name));
        addTypes(parsed.getTypes(), file::addMessageType, file::addEnumType);
        return file;
    }

    private static void addTypes(
            List<TypeElement> types, Consumer<DescriptorProto> messages, Consumer<EnumDescriptorProto> enums) {
        for (TypeElement type : types) {
            if (type instanceof MessageElement message) {
                messages.accept(message(message));
            } else if (type instanceof EnumElement symbols) {
                EnumDescriptorProto.Builder built =
                        EnumDescriptorProto.newBuilder().setName(type.getName());
                symbols.getConstants()
                        .forEach(symbol -> built.addValueBuilder()
                                .setName(symbol.getName())
                                .setNumber(symbol.getTag()));
                enums.accept(built.build());
            }
        }
    }

    private static DescriptorProto message(MessageElement parsed) {
        DescriptorProto.Builder message = DescriptorProto.newBuilder().setName(parsed.getName());
        // Declared messages come before the entries of maps, since records name a message by its index.
        addTypes(parsed.getNestedTypes(), message::addNestedType, message::addEnumType);
        parsed.getOneOfs().forEach(oneOf -> addOneOf(message, oneOf.getName(), oneOf.getFields()));
        for (FieldElement field : parsed.getFields()) {
            if (field.getLabel() == Field.Label.OPTIONAL) {
                // As protoc does, which makes its absence differ from its default.
                addOneOf(message, "_" + field.getName(), List.of(field));
            } else {
                addField(message, field);
            }
        }
        return message.build();
    }

    private static void addOneOf(DescriptorProto.Builder message, String name, List<FieldElement> fields) {
        fields.forEach(field -> addField(message, field).setOneofIndex(message.getOneofDeclCount()));
        message.addOneofDeclBuilder().setName(name);
    }

    private static FieldDescriptorProto.Builder addField(DescriptorProto.Builder message, FieldElement parsed) {
        Matcher map = MAP.matcher(parsed.getType());
        String type = parsed.getType();
        if (map.matches()) {
            type = "MapEntry" + parsed.getTag();
            DescriptorProto.Builder entry = message.addNestedTypeBuilder().setName(type);
            entry.getOptionsBuilder().setMapEntry(true);
            addField(entry, "key", 1, map.group(1));
            addField(entry, "value", 2, map.group(2));
        }
        boolean repeated = map.matches() || parsed.getLabel() == Field.Label.REPEATED;
        return addField(message, parsed.getName(), parsed.getTag(), type)
                .setLabel(
                        repeated
                                ? FieldDescriptorProto.Label.LABEL_REPEATED
                                : FieldDescriptorProto.Label.LABEL_OPTIONAL);
    }

    private static FieldDescriptorProto.Builder addField(
            DescriptorProto.Builder message, String name, int number, String type) {
        FieldDescriptorProto.Builder field =
                message.addFieldBuilder().setName(name).setNumber(number);
        return SCALARS.contains(type)
                ? field.setType(FieldDescriptorProto.Type.valueOf("TYPE_" + type.toUpperCase(Locale.ROOT)))
                : field.setTypeName(type);
    }
}

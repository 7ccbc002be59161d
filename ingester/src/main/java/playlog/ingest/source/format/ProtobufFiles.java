package playlog.ingest.source.format;

import com.google.common.base.CharMatcher;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import java.io.IOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import playlog.ingest.source.registry.RegisteredSchema;

/** Makes a descriptor of a registry's Protobuf schema, which is either .proto text or a descriptor in Base64. */
final class ProtobufFiles {
    private static final CharMatcher BASE64 =
            CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('A', 'Z')).or(CharMatcher.anyOf("0123456789+/="));

    private ProtobufFiles() {}

    static FileDescriptor link(RegisteredSchema schema) throws IOException, DescriptorValidationException {
        Map<String, FileDescriptor> files = new HashMap<>(WellKnownTypes.FILES);
        for (RegisteredSchema reference : schema.references()) {
            if (!files.containsKey(reference.name())) {
                files.put(reference.name(), link(reference, files));
            }
        }
        return link(schema, files);
    }

    /** Imports that the registry does not have, such as those for custom options, are left unresolved. */
    private static FileDescriptor link(RegisteredSchema schema, Map<String, FileDescriptor> files)
            throws IOException, DescriptorValidationException {
        FileDescriptorProto.Builder file = BASE64.matchesAllOf(schema.text())
                ? FileDescriptorProto.parseFrom(Base64.getDecoder().decode(schema.text())).toBuilder()
                : ProtoText.parse(schema.text());
        FileDescriptor[] imports = file.getDependencyList().stream()
                .map(files::get)
                .filter(Objects::nonNull)
                .toArray(FileDescriptor[]::new);
        return FileDescriptor.buildFrom(
                file.setName(schema.name()).clearExtension().clearService().build(), imports, true);
    }
}

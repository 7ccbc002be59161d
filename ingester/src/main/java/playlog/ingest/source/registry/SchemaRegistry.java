package playlog.ingest.source.registry;

import playlog.format.InvalidEventException;

/** Where schemas come from. */
public interface SchemaRegistry {
    /**
     * Blocks.
     *
     * @throws InvalidEventException only if the registry says that it has no such schema
     * @throws playlog.cli.FailureException on any other failure, which may pass
     */
    RegisteredSchema fetch(SchemaId id) throws InvalidEventException;
}

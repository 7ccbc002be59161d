"""Publishes one play twice with Confluent's serializers: its schema id in the value's prefix, then in a header.

Each schema refers to another subject. Arguments: avro or protobuf, the registry's URL, the broker and the topic.
"""

import datetime
import importlib
import json
import pathlib
import subprocess
import sys
import tempfile

from confluent_kafka import Producer
from confluent_kafka import schema_registry as registry
from confluent_kafka.schema_registry.avro import AvroSerializer
from confluent_kafka.schema_registry.protobuf import ProtobufSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

STARTED = datetime.datetime(2024, 3, 10, 12, 0, 0, 250000, datetime.timezone.utc)
TRACK = {"name": "Näkki", "artists": ["Aino", "Eero"]}
PROTO_FILES = {
    "track.proto": "message Track { string name = 1; repeated string artists = 2; }",
    "playback.proto": """
        import "google/protobuf/timestamp.proto";
        import "track.proto";
        message Heartbeat {}
        message Events {
          message Playback { string user = 1; google.protobuf.Timestamp started = 2; Track track = 3; }
        }""",
}


def avro_record(name, /, **fields):
    members = [{"name": field, "type": kind} for field, kind in fields.items()]
    return json.dumps({"type": "record", "name": name, "namespace": "music", "fields": members})


def avro(client, settings):
    track = avro_record("Track", name="string", artists={"type": "array", "items": "string"})
    client.register_schema("track", registry.Schema(track, "AVRO"))
    started = {"type": "long", "logicalType": "timestamp-micros"}
    playback = avro_record("Playback", user="string", started=started, track="music.Track")
    schema = registry.Schema(playback, "AVRO", [registry.SchemaReference("music.Track", "track", 1)])
    return AvroSerializer(client, schema, conf=settings), dict


def protobuf(client, settings):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in PROTO_FILES.items():
            pathlib.Path(folder, name).write_text('syntax = "proto3"; package music; ' + text)
        protoc = pathlib.Path(sys.executable).with_name("protoc")
        subprocess.run([protoc, "--python_out=.", *PROTO_FILES], cwd=folder, check=True)
        sys.path.append(folder)
        playback = importlib.import_module("playback_pb2").Events.Playback
    return ProtobufSerializer(playback, client, settings), playback


def main(encoding, url, broker, topic):
    producer = Producer({"bootstrap.servers": broker})
    framings = {"prefix": registry.prefix_schema_id_serializer, "header": registry.header_schema_id_serializer}
    for user, framing in framings.items():
        settings = {"schema.id.serializer": framing, "subject.name.strategy": registry.topic_subject_name_strategy}
        client = registry.SchemaRegistryClient({"url": url})
        serialize, message = {"avro": avro, "protobuf": protobuf}[encoding](client, settings)
        context = SerializationContext(topic, MessageField.VALUE, [])
        value = serialize(message(user=user, started=STARTED, track=TRACK), context)
        assert bool(context.headers) == (user == "header")
        producer.produce(topic, value, headers=context.headers)
    assert producer.flush(30) == 0


main(*sys.argv[1:])

package dev.weft.adapters.mongodb;

import com.mongodb.MongoCommandException;
import com.mongodb.MongoException;
import com.mongodb.ReadPreference;
import com.mongodb.client.AggregateIterable;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoCursor;
import com.mongodb.client.model.Collation;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.TableVersion;
import java.util.List;
import java.util.function.Consumer;
import org.bson.BsonDocument;
import org.bson.Document;
import org.bson.RawBsonDocument;

/**
 * A collection or view in the server.
 *
 * @param entry what {@code listCollections} says of it
 * @param cancellation stops all that is asked of it
 */
record RemoteCollection(
        MongoConnection connection, TableName table, String database, Document entry, Cancellation cancellation) {
    static final Collation CODE_POINTS = Collation.builder().locale("simple").build();
    private static final Document STATISTICS = Document.parse("{$collStats: {latencyStats: {}, storageStats: {}}}");

    /** The storage engine's counts see writes that the count of commands misses, such as those of a $merge. */
    private static final Document FIGURES = Document.parse("""
            {$project: {
              count: '$storageStats.count', size: '$storageStats.size', commands: '$latencyStats.writes',
              stored: {$filter: {
                input: {$objectToArray: '$storageStats.wiredTiger.cursor'},
                cond: {$regexMatch: {input: '$$this.k', regex: '^(insert|update|modify|remove|truncate)'}}}}}}""");

    static RemoteCollection find(
            MongoConnection connection, TableName table, String database, Cancellation cancellation) {
        Document entry = connection.call(cancellation, client -> {
            try {
                return client.getDatabase(database)
                        .listCollections()
                        .filter(new Document("name", table.table()))
                        .first();
            } catch (MongoCommandException e) {
                if (e.getCode() != MongoConnection.UNAUTHORIZED) {
                    throw e;
                }
                // The user may read single collections only. Assuming a view with a collation is always safe.
                return Document.parse("{type: 'view', options: {collation: {}}}");
            }
        });
        if (entry == null) {
            throw new WeftException(ErrorCode.UNKNOWN_TABLE, "There is no collection " + table + ".");
        }
        return new RemoteCollection(connection, table, database, entry, cancellation);
    }

    /** Whether it is neither a view nor a time series, so that {@code _id} is a key. */
    boolean isPlain() {
        return "collection".equals(entry.getString("type"));
    }

    /** A collection's collation can be set aside for one query. A view's cannot. */
    boolean comparesByCodePoint() {
        return isPlain() || !entry.get("options", new Document()).containsKey("collation");
    }

    /**
     * The server counts the writes to each collection since it started. Only the process that takes the writes counts
     * them, so the version is unknown through a router, on a secondary, and for a view.
     */
    TableVersion version() {
        return !isPlain()
                ? TableVersion.UNKNOWN
                : connection.call(cancellation, client -> {
                    try {
                        return version(client);
                    } catch (MongoCommandException notAllowedOrTooOld) {
                        return TableVersion.UNKNOWN;
                    }
                });
    }

    private TableVersion version(MongoClient client) {
        Document server = client.getDatabase("admin").runCommand(new Document("hello", 1));
        Object process = server.getEmbedded(List.of("topologyVersion", "processId"), Object.class);
        if (process == null || !server.getBoolean("isWritablePrimary", false) || server.containsKey("msg")) {
            return TableVersion.UNKNOWN;
        }
        Document figures = client.getDatabase(database)
                .getCollection(table.table())
                .withReadPreference(ReadPreference.primary())
                .aggregate(List.of(STATISTICS, FIGURES))
                .first();
        Object identity = entry.getEmbedded(List.of("info", "uuid"), Object.class);
        if (figures == null
                || identity == null
                || figures.getList("stored", Document.class, List.of()).isEmpty()) {
            return TableVersion.UNKNOWN;
        }
        return TableVersion.of(figures.append("process", process)
                .append("election", server.get("electionId"))
                .append("collection", identity)
                .toJson());
    }

    /** The count that the server keeps, which may be a little off. */
    long estimatedDocuments() {
        return connection.call(
                cancellation,
                client -> client.getDatabase(database)
                        .getCollection(table.table())
                        .estimatedDocumentCount());
    }

    /** Runs a pipeline. On cancelling, the server stops too. */
    void aggregate(List<BsonDocument> stages, Consumer<RawBsonDocument> reader) {
        connection.call(cancellation, client -> {
            try (ClientSession session = client.startSession()) {
                Document kill = new Document(
                        "killSessions", List.of(session.getServerSession().getIdentifier()));
                AggregateIterable<RawBsonDocument> answer = client.getDatabase(database)
                        .getCollection(table.table(), RawBsonDocument.class)
                        .aggregate(session, stages)
                        .collation(isPlain() ? CODE_POINTS : null)
                        .allowDiskUse(true);
                Cancellation.Registration registration = cancellation.insistOnCancel(() -> send(client, kill));
                try (registration) {
                    read(answer, reader);
                }
            }
            return true;
        });
    }

    private void read(AggregateIterable<RawBsonDocument> answer, Consumer<RawBsonDocument> reader) {
        cancellation.check();
        try (MongoCursor<RawBsonDocument> documents = answer.cursor()) {
            while (documents.hasNext()) {
                cancellation.check();
                reader.accept(documents.next());
            }
        }
    }

    private static void send(MongoClient client, Document kill) {
        try {
            client.getDatabase("admin").runCommand(kill);
        } catch (MongoException | IllegalStateException gone) {
            // With the server or the client gone, the read fails by itself.
        }
    }
}

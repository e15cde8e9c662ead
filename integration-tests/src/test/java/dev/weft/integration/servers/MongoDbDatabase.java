package dev.weft.integration.servers;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import java.util.stream.Stream;
import org.bson.BsonDocument;

/** A new, empty database on the test server, dropped on closing. Without a server, making one skips the test. */
public final class MongoDbDatabase implements AutoCloseable {
    private final TestServer server = TestServer.named("WEFT_TEST_MONGODB");
    private final String name = TestServer.freshName();
    private final MongoClient client = MongoClients.create(server.url().toString());

    /** What a user would give {@code weft add}, password included. */
    public String location() {
        return server.location(name);
    }

    public String password() {
        return server.password();
    }

    /** A superuser's client. */
    public MongoClient client() {
        return client;
    }

    public MongoDatabase database() {
        return client.getDatabase(name);
    }

    /** Inserts documents written as in MongoDB's shell. */
    public void insert(String collection, String... documents) {
        database()
                .getCollection(collection, BsonDocument.class)
                .insertMany(Stream.of(documents).map(BsonDocument::parse).toList());
    }

    @Override
    public void close() {
        try (client) {
            database().drop();
        }
    }
}

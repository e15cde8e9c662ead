package dev.weft.adapters.mongodb;

import com.mongodb.MongoException;
import com.mongodb.MongoServerException;
import com.mongodb.MongoWriteException;
import com.mongodb.ReadPreference;
import com.mongodb.TransactionOptions;
import com.mongodb.WriteConcern;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOptions;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.documents.FieldPath;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.write.Cell;
import dev.weft.adapters.write.CellUpdate;
import dev.weft.adapters.write.RowSearch;
import dev.weft.adapters.write.RowUpdate;
import dev.weft.adapters.write.StoreWriter;
import dev.weft.adapters.write.WriteFailures;
import dev.weft.adapters.write.WriteReport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonString;
import org.bson.BsonType;
import org.bson.BsonValue;
import org.bson.Document;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;

/**
 * Finds the documents in one pass over each collection. Each is then one {@code updateOne}, whose filter holds the
 * very values that were found, so that it misses a document that has changed since.
 */
final class MongoWriter implements StoreWriter {
    private static final String ID = "_id";

    private final SourceConfig config;
    private final BiFunction<TableName, Cancellation, RemoteCollection> finder;
    private final Function<TableName, CollectionShape> shapes;
    private final Map<TableName, RemoteCollection> collections = new HashMap<>();

    /** As they were planned on: the write itself may change them. */
    private final Map<TableName, CollectionShape> planned = new HashMap<>();

    private record Order(RowUpdate update, RemoteCollection collection, BsonDocument filter, BsonDocument values) {}

    MongoWriter(
            SourceConfig config,
            BiFunction<TableName, Cancellation, RemoteCollection> finder,
            Function<TableName, CollectionShape> shapes) {
        this.config = config;
        this.finder = finder;
        this.shapes = shapes;
    }

    @Override
    public Optional<String> refusal(RowUpdate update, Cancellation cancellation) {
        if (!collection(update.table().name(), cancellation).isPlain()) {
            return Optional.of("it is in a view or a time series, or the user may not list collections");
        }
        for (CellUpdate cell : update.cells()) {
            DocumentField field = field(update, cell.from().column());
            if (field.path().keys().get(0).equals(ID)) {
                return Optional.of("MongoDB lets no _id change");
            } else if (!Nameable.is(field.path())) {
                return Optional.of("an update cannot name a key that has a dot or starts with $");
            } else if (field.isJson()) {
                return Optional.of("JSON does not say the BSON types within " + cell.column());
            } else if (BsonValues.of(cell.to(), BsonType.NULL, field).isEmpty()) {
                return Optional.of("no BSON type of " + cell.column() + " holds the value exactly");
            }
        }
        return Optional.empty();
    }

    @Override
    public String statement(RowUpdate update) {
        return update.table().name().table() + ".updateOne("
                + shown(update, update.expected()).toJson() + ", {\"$set\": "
                + shown(update, update.cells().stream().map(CellUpdate::to).toList())
                        .toJson() + "})";
    }

    private BsonDocument shown(RowUpdate update, List<Cell> cells) {
        BsonDocument shown = new BsonDocument();
        for (Cell cell : cells) {
            DocumentField field =
                    field(update, update.table().column(cell.name()).orElseThrow());
            shown.put(
                    field.path().toString(),
                    BsonValues.of(cell, BsonType.NULL, field).orElse(new BsonString(String.valueOf(cell.text()))));
        }
        return shown;
    }

    @Override
    public void write(List<RowUpdate> updates, WriteReport report, Runnable beforeCommit, Cancellation cancellation) {
        List<Order> orders = new ArrayList<>();
        for (RowSearch<RawBsonDocument> search : RowSearch.<RawBsonDocument>of(updates)) {
            RemoteCollection collection = collection(search.table().name(), cancellation);
            find(search, collection);
            for (RowUpdate update : search.updates()) {
                search.only(update, report)
                        .flatMap(document -> order(update, collection, document, report))
                        .ifPresent(orders::add);
            }
        }
        try (MongoConnection writing = new MongoConnection(config)) {
            writing.call(cancellation, client -> {
                send(client, orders, report, beforeCommit, cancellation);
                return true;
            });
        }
    }

    private void send(
            MongoClient client,
            List<Order> orders,
            WriteReport report,
            Runnable beforeCommit,
            Cancellation cancellation) {
        Document server = client.getDatabase("admin").runCommand(new Document("hello", 1));
        // Closing a session aborts its transaction.
        try (ClientSession session = client.startSession()) {
            if (server.containsKey("setName") || server.containsKey("msg")) {
                session.startTransaction(TransactionOptions.builder()
                        .readPreference(ReadPreference.primary())
                        .writeConcern(WriteConcern.MAJORITY)
                        .build());
                orders.forEach(order -> send(client, session, order, report, cancellation));
                beforeCommit.run();
                session.commitTransaction();
            } else {
                report.note("A MongoDB server outside a replica set has no transactions, so each document was"
                        + " written atomically by itself.");
                beforeCommit.run();
                orders.forEach(order -> send(client, session, order, report, cancellation));
            }
        }
    }

    private static void send(
            MongoClient client, ClientSession session, Order order, WriteReport report, Cancellation cancellation) {
        cancellation.check();
        try {
            long found = client.getDatabase(order.collection().database())
                    .getCollection(order.collection().table().table())
                    .withWriteConcern(WriteConcern.JOURNALED)
                    .updateOne(
                            session,
                            order.filter(),
                            new BsonDocument("$set", order.values()),
                            new UpdateOptions().collation(RemoteCollection.CODE_POINTS))
                    .getMatchedCount();
            if (found == 0) {
                report.skipFor(order.update(), found);
            }
        } catch (MongoServerException e) {
            String outcome = session.hasActiveTransaction()
                    ? WriteFailures.ROLLED_BACK
                    : "This server has no transactions, so the documents before it stay written.";
            throw WriteFailures.refused(order.update(), reason(e), outcome, e);
        }
    }

    private static String reason(MongoException failure) {
        if (failure.getCode() == MongoConnection.UNAUTHORIZED) {
            return "the user lacks the role readWrite";
        }
        return failure instanceof MongoWriteException write
                ? write.getError().getMessage()
                : String.valueOf(failure.getMessage()).replaceFirst("(?s) on server .*", "");
    }

    private void find(RowSearch<RawBsonDocument> search, RemoteCollection collection) {
        List<DocumentField> fields = search.columns().stream()
                .map(column -> field(search.updates().get(0), column))
                .toList();
        List<FieldPath> paths = new ArrayList<>(List.of(FieldPath.TOP.child(ID)));
        fields.forEach(field -> paths.add(Nameable.start(field.path())));
        BsonDocument kept = new BsonDocument();
        FieldPath.outermost(paths).forEach(path -> kept.put(path.toString(), new BsonInt32(1)));
        AtomicReference<RawBsonDocument> current = new AtomicReference<>();
        DocumentReader reader = new DocumentReader(
                collection.table(), fields, search.sink(number -> Objects.requireNonNull(current.get())));
        collection.aggregate(
                paths.contains(FieldPath.TOP) ? List.of() : List.of(new BsonDocument("$project", kept)), document -> {
                    current.set(document);
                    reader.read(document);
                });
    }

    private Optional<Order> order(
            RowUpdate update, RemoteCollection collection, BsonDocument found, WriteReport report) {
        BsonDocument values = new BsonDocument();
        for (CellUpdate cell : update.cells()) {
            DocumentField field = field(update, cell.from().column());
            BsonType old = at(found, field.path()).map(BsonValue::getBsonType).orElse(BsonType.NULL);
            if (old == BsonType.DOCUMENT || isBlocked(collection, found, field.path())) {
                report.skip(update, "writing " + cell.column() + " would replace other values of the document");
                return Optional.empty();
            }
            values.put(
                    field.path().toString(),
                    BsonValues.of(cell.to(), old, field).orElseThrow());
        }
        BsonArray unchanged = new BsonArray();
        update.expected().stream()
                .map(cell -> field(update, cell.column()).path())
                .filter(path -> Nameable.is(path) && isWayClear(found, path))
                .forEach(path -> unchanged.add(holds(path, at(found, path))));
        BsonDocument filter = sameId(found).append("$expr", new BsonDocument("$and", unchanged));
        return Optional.of(new Order(update, collection, filter, values));
    }

    /** A plain filter would take a missing field for null, and an array for each of its elements. */
    private static BsonDocument holds(FieldPath path, Optional<BsonValue> value) {
        BsonString field = new BsonString("$" + path);
        List<BsonValue> sides = value.isPresent()
                ? List.of(field, new BsonDocument("$literal", value.get()))
                : List.of(new BsonDocument("$type", field), new BsonString("missing"));
        return new BsonDocument("$eq", new BsonArray(sides));
    }

    /** Whether a field cannot be added to a document. A projection drops a plain value that is in the way. */
    private static boolean isBlocked(RemoteCollection collection, BsonDocument found, FieldPath path) {
        if (path.keys().size() == 1 || at(found, path).isPresent()) {
            return false;
        }
        List<Bson> inTheWay = path.ancestors().stream()
                .skip(1)
                .map(FieldPath::toString)
                .map(above -> Filters.and(Filters.exists(above), Filters.not(Filters.type(above, BsonType.DOCUMENT))))
                .toList();
        AtomicBoolean isBlocked = new AtomicBoolean(!isWayClear(found, path));
        collection.aggregate(
                List.of(
                        Aggregates.match(Filters.and(sameId(found), Filters.or(inTheWay)))
                                .toBsonDocument(),
                        Aggregates.count().toBsonDocument()),
                count -> isBlocked.set(true));
        return isBlocked.get();
    }

    private static BsonDocument sameId(BsonDocument found) {
        return new BsonDocument(ID, new BsonDocument("$eq", found.get(ID)));
    }

    /** Whether all that lies on the way to a field is an object or missing. */
    private static boolean isWayClear(BsonDocument document, FieldPath path) {
        return path.ancestors().stream()
                .allMatch(
                        above -> at(document, above).map(BsonValue::isDocument).orElse(true));
    }

    private static Optional<BsonValue> at(BsonDocument document, FieldPath path) {
        Optional<BsonValue> value = Optional.of(document);
        for (String key : path.keys()) {
            value = value.filter(BsonValue::isDocument)
                    .map(parent -> parent.asDocument().get(key));
        }
        return value;
    }

    private DocumentField field(RowUpdate update, Column column) {
        return planned.computeIfAbsent(update.table().name(), shapes)
                .field(update.table().name(), column);
    }

    private RemoteCollection collection(TableName table, Cancellation cancellation) {
        return collections.computeIfAbsent(table, name -> finder.apply(name, cancellation));
    }
}

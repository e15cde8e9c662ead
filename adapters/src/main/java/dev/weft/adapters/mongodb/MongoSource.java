package dev.weft.adapters.mongodb;

import com.mongodb.client.MongoClient;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.inference.SchemaCache;
import dev.weft.adapters.inference.SchemaChange;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.source.Fragment;
import dev.weft.adapters.source.Pushdown;
import dev.weft.adapters.source.RowSink;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.source.TableVersion;
import dev.weft.adapters.write.Writable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.bson.Document;

/** The collections of one database; or, where the location names none, of every database, each as a schema. */
final class MongoSource implements Source, Writable {
    private static final Set<String> INTERNAL_DATABASES = Set.of("admin", "config", "local");

    private final SourceConfig config;
    private final MongoConnection connection;
    private final SchemaCache<CollectionShape> shapes;

    MongoSource(SourceConfig config) {
        this.config = config;
        this.connection = new MongoConnection(config);
        this.shapes = new SchemaCache<>(config, CollectionShape.class);
    }

    @Override
    public void check() {
        // A ping would pass without a login.
        tables(new Cancellation());
    }

    @Override
    public String defaultSchema() {
        return connection.database();
    }

    @Override
    public List<TableName> tables(Cancellation cancellation) {
        String home = defaultSchema();
        return connection.call(
                cancellation,
                client -> (home.isEmpty() ? databases(client) : List.of(home))
                        .stream()
                                .flatMap(database -> collections(client, database).stream()
                                        .map(name ->
                                                new TableName(config.name(), home.isEmpty() ? database : "", name)))
                                .filter(table -> config.selection().showsTable(table, home))
                                .sorted()
                                .toList());
    }

    private static List<String> databases(MongoClient client) {
        return client.listDatabases().nameOnly(true).authorizedDatabasesOnly(true).into(new ArrayList<>()).stream()
                .map((Document database) -> database.getString("name"))
                .filter(name -> !INTERNAL_DATABASES.contains(name))
                .toList();
    }

    private static List<String> collections(MongoClient client, String database) {
        List<String> names = client.getDatabase(database)
                .listCollectionNames()
                .authorizedCollections(true)
                .into(new ArrayList<>());
        names.removeIf(name -> name.startsWith("system."));
        return names;
    }

    @Override
    public TableSchema describe(TableName table, Cancellation cancellation) {
        RemoteCollection collection = find(table, cancellation);
        return shape(collection, collection.version()).schema(table);
    }

    @Override
    public TableVersion version(TableName table, Cancellation cancellation) {
        return find(table, cancellation).version();
    }

    @Override
    public Pushdown push(RelNode plan) {
        return SourceTable.beneath(plan)
                .map(table -> push(plan, table.schema()))
                .orElse(Pushdown.REFUSED);
    }

    private Pushdown push(RelNode plan, TableSchema schema) {
        TableName table = schema.name();
        // Another query may have seen the collection change since this one was planned.
        CollectionShape shape = shapes.latest(table);
        return PipelineWriter.write(plan, schema, shape)
                .map(pipeline -> Pushdown.of(new Aggregation(table, shape, pipeline), pipeline.exact()))
                .orElse(Pushdown.REFUSED);
    }

    @Override
    public Writer writer() {
        return new MongoWriter(config, this::find, shapes::latest);
    }

    @Override
    public void close() {
        connection.close();
    }

    private RemoteCollection find(TableName table, Cancellation cancellation) {
        String home = defaultSchema();
        if (!config.selection().showsTable(table, home)) {
            throw new WeftException(ErrorCode.UNKNOWN_TABLE, "There is no collection " + table + ".");
        }
        return RemoteCollection.find(connection, table, home.isEmpty() ? table.schema() : home, cancellation);
    }

    private CollectionShape shape(RemoteCollection collection, TableVersion version) {
        return shapes.get(
                collection.table(),
                version,
                () -> DocumentSurvey.of(collection, version, new FieldSelection(config.selection(), collection)));
    }

    private final class Aggregation implements Fragment {
        private final TableName table;
        private final CollectionShape shape;
        private final Pipeline pipeline;

        Aggregation(TableName table, CollectionShape shape, Pipeline pipeline) {
            this.table = table;
            this.shape = shape;
            this.pipeline = pipeline;
        }

        @Override
        public String request() {
            return table.table() + ".aggregate(" + pipeline + ")";
        }

        @Override
        public void fetch(RowSink sink, Cancellation cancellation) {
            RemoteCollection collection = find(table, cancellation);
            DocumentReader reader = new DocumentReader(table, pipeline.outputs(), sink);
            try {
                requireStillValid(collection);
                collection.aggregate(pipeline.stages(), reader::read);
            } catch (SchemaChange change) {
                shapes.forget(table);
                throw change;
            }
        }

        /** The reader checks each value that arrives. This looks for changes that would keep one from arriving. */
        private void requireStillValid(RemoteCollection collection) {
            boolean mayLeak = !config.selection().showsAll()
                    && pipeline.outputs().stream().anyMatch(DocumentField::isJson);
            if (pipeline.tested().isEmpty() && !mayLeak) {
                return;
            }
            TableVersion version = collection.version();
            if (version.isUnchangedSince(shape.version())) {
                return;
            }
            if (collection.comparesByCodePoint() != shape.comparesByCodePoint()
                    || (mayLeak && !shape(collection, version).hidden().equals(shape.hidden()))) {
                throw new SchemaChange(table);
            }
            if (!pipeline.tested().isEmpty()) {
                collection.aggregate(pipeline.searchForNewTypes(), misfit -> {
                    throw new SchemaChange(table);
                });
            }
        }
    }
}

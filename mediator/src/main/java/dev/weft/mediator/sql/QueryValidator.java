package dev.weft.mediator.sql;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.layer.Keyed;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.sql.syntax.ParsedQuery;
import dev.weft.mediator.sql.syntax.ParsedQuery.ColumnOrItem;
import dev.weft.mediator.sql.syntax.Places;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.AliasNamespace;
import org.apache.calcite.sql.validate.ListScope;
import org.apache.calcite.sql.validate.SqlAbstractConformance;
import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** Calcite's validator, over just the tables of one query. */
final class QueryValidator extends SqlValidatorImpl {
    private static final SqlConformance CONFORMANCE = new SqlAbstractConformance() {
        @Override
        public boolean isSortByAlias() {
            return false;
        }

        @Override
        public boolean isSortByOrdinal() {
            return true;
        }
    };

    private final ParsedQuery query;
    private final List<String> knownColumns;
    private final JoinColumns joinColumns = new JoinColumns(this);

    private QueryValidator(ParsedQuery query, CalciteCatalogReader tables, List<String> knownColumns) {
        super(
                SqlStdOperatorTable.instance(),
                tables,
                Types.FACTORY,
                Config.DEFAULT
                        .withConformance(CONFORMANCE)
                        .withIdentifierExpansion(true)
                        .withCallRewrite(false)
                        .withTypeCoercionEnabled(false));
        this.query = query;
        this.knownColumns = knownColumns;
    }

    /** A validator for a query whose table references, in order, stand for these plans. */
    static QueryValidator of(ParsedQuery query, List<BoundTable> tables, PlanSize size) {
        List<String> columns = new ArrayList<>();
        tables.forEach(table -> columns.addAll(table.plan().getRowType().getFieldNames()));
        ColumnReferences.shorten(query, columns);
        CalciteSchema schema = CalciteSchema.createRootSchema(false, false);
        // The references to one table get one name, so that a sub-query in GROUP BY equals its twin in an item.
        IdentityHashMap<BoundTable, String> names = new IdentityHashMap<>();
        for (int i = 0; i < tables.size(); i++) {
            names.putIfAbsent(tables.get(i), "table#" + i);
            String name = requireNonNull(names.get(tables.get(i)));
            schema.add(name, new PlannedTable(tables.get(i), size));
            ColumnReferences.rename(query.tables().get(i).name(), List.of(new Name(name, true)));
        }
        query.columnAliases().forEach(name -> columns.add(name.getSimple()));
        CalciteCatalogReader reader = new CalciteCatalogReader(
                schema,
                new NameMatcher(query.columns()),
                List.of(List.of()),
                Types.FACTORY,
                CalciteConnectionConfig.DEFAULT) {};
        return new QueryValidator(query, reader, columns);
    }

    SqlNode validate() {
        try {
            return validate(query.root());
        } catch (CalciteContextException e) {
            throw Places.at(
                    query.text(),
                    new SqlParserPos(e.getPosLine(), e.getPosColumn()),
                    ValidationFailures.translate(e, query, knownColumns));
        }
    }

    /** Calcite sums and averages only numbers. */
    @Override
    public RelDataType deriveType(SqlValidatorScope scope, SqlNode node) {
        if (node instanceof SqlCall call && call.isA(Set.of(SqlKind.SUM, SqlKind.AVG))) {
            RelDataType type = deriveType(scope, call.operand(0));
            if (Types.of(type).equals(DataType.INTERVAL)) {
                setValidatedNodeType(call, Types.nullable(type));
            }
        }
        return super.deriveType(scope, node);
    }

    /** Names such as {@code user} are columns, not functions. */
    @Override
    public @Nullable SqlCall makeNullaryCall(SqlIdentifier identifier) {
        return null;
    }

    @Override
    protected void registerNamespace(
            @Nullable SqlValidatorScope scope, @Nullable String alias, SqlValidatorNamespace table, boolean nullable) {
        if (table.getNode() instanceof SqlJoin join) {
            joinColumns.note(join);
        }
        super.registerNamespace(
                scope,
                alias,
                table instanceof AliasNamespace && table.getNode() instanceof SqlCall item && item.operandCount() > 2
                        ? new ColumnAliases(this, item, requireNonNull(table.getEnclosingNode()))
                        : table,
                nullable);
    }

    @Override
    public void validateWithItem(SqlWithItem item) {
        SqlNodeList aliases = item.columnList;
        if (aliases != null) {
            SqlParserPos position = aliases.getParserPosition();
            item.columnList = new SqlNodeList(
                    ColumnAliases.names(item.name, aliases, getValidatedNodeType(item.query)).stream()
                            .map(name -> new SqlIdentifier(name, position))
                            .toList(),
                    position);
        }
        super.validateWithItem(item);
    }

    @Override
    protected void validateJoin(SqlJoin join, SqlValidatorScope scope) {
        if (join.getConditionType() == JoinConditionType.ON) {
            join.setOperand(5, joinColumns.expand(requireNonNull(join.getCondition()), getJoinScope(join)));
        }
        super.validateJoin(join, scope);
    }

    @Override
    protected void validateWhereClause(SqlSelect select) {
        joinColumns.expand(select);
        super.validateWhereClause(select);
    }

    /** A place in the select list is selected, though Calcite does not know an item again that has a sub-query. */
    @Override
    protected void validateOrderList(SqlSelect select) {
        SqlNodeList keys = select.getOrderList();
        if (!select.isDistinct() || keys == null || !keys.stream().allMatch(QueryValidator::isPlace)) {
            super.validateOrderList(select);
        }
    }

    private static boolean isPlace(SqlNode key) {
        return key.isA(Set.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST))
                ? isPlace(((SqlCall) key).operand(0))
                : key instanceof SqlNumericLiteral;
    }

    @Override
    protected void validateGroupClause(SqlSelect select) {
        SqlNodeList keys = select.getGroup();
        if (keys != null) {
            SqlValidatorScope input = getWhereScope(select);
            select.setGroupBy((SqlNodeList) keys.accept(new SqlShuttle() {
                @Override
                public SqlNode visit(SqlIdentifier name) {
                    return name instanceof ColumnOrItem key
                                    && joinColumns.holders(key, input).isEmpty()
                            ? joinColumns.expand(key.item(), input)
                            : name;
                }
            }));
            if (input instanceof ListScope tables) {
                addDependentColumns(select, tables);
            }
        }
        super.validateGroupClause(select);
    }

    private void addDependentColumns(SqlSelect select, ListScope tables) {
        SqlNodeList keys = requireNonNull(select.getGroup());
        List<SqlNode> all = new ArrayList<>(keys);
        for (SqlValidatorNamespace child : tables.getChildren()) {
            List<String> primaryKey = Optional.ofNullable(child.getTable())
                    .flatMap(table -> table.maybeUnwrap(PlannedTable.class))
                    .flatMap(planned -> Keyed.table(planned.table.plan()))
                    .map(TableSchema::primaryKey)
                    .orElse(List.of());
            if (!primaryKey.isEmpty()) {
                all.addAll(new DependentColumns(
                                getCatalogReader().nameMatcher(),
                                requireNonNull(SqlValidatorUtil.alias(requireNonNull(child.getEnclosingNode()))),
                                child.getRowType())
                        .of(select, keys, primaryKey));
            }
        }
        select.setGroupBy(new SqlNodeList(all, keys.getParserPosition()));
    }

    /** Names the columns by {@link ColumnLabels}, where Calcite would number the namesakes that a star brings. */
    @Override
    protected RelDataType validateSelectList(SqlNodeList typed, SqlSelect select, RelDataType targetRowType) {
        RelDataType row = super.validateSelectList(typed, select, targetRowType);
        List<SqlNode> items = new ArrayList<>(select.getSelectList());
        List<String> names =
                ColumnLabels.names(items.stream().map(QueryValidator::label).toList());
        boolean previousRound = query.recursions().stream()
                .anyMatch(recursion -> recursion.previous().equals(select));
        RelDataTypeFactory.Builder renamed = Types.FACTORY.builder();
        for (RelDataTypeField field : row.getFieldList()) {
            int place = field.getIndex();
            renamed.add(names.get(place), previousRound ? Recursions.widened(field.getType()) : field.getType());
            if (!names.get(place).equals(field.getName())) {
                SqlNode item = items.get(place);
                items.set(
                        place,
                        SqlStdOperatorTable.AS.createCall(
                                item.getParserPosition(),
                                SqlUtil.stripAs(item),
                                new SqlIdentifier(names.get(place), item.getParserPosition())));
                setValidatedNodeType(items.get(place), field.getType());
            }
        }
        select.setSelectList(new SqlNodeList(items, typed.getParserPosition()));
        requireNonNull(getRawSelectScope(select)).setExpandedSelectList(items);
        return renamed.build();
    }

    /** An alias that has no place of its own in the text is one that Calcite made up. */
    private static String label(SqlNode item) {
        boolean madeUp = item instanceof SqlCall call
                && call.getKind() == SqlKind.AS
                && call.operand(0) instanceof SqlIdentifier column
                && call.operand(1).getParserPosition().startsAt(column.getParserPosition());
        return ColumnLabels.label(SqlValidatorUtil.alias(madeUp ? SqlUtil.stripAs(item) : item, 0));
    }

    /** A table whose plan is already made. */
    private static final class PlannedTable extends AbstractTable implements TranslatableTable {
        private final BoundTable table;
        private final PlanSize size;

        PlannedTable(BoundTable table, PlanSize size) {
            this.table = table;
            this.size = size;
        }

        @Override
        public RelDataType getRowType(RelDataTypeFactory factory) {
            return table.plan().getRowType();
        }

        @Override
        public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable asCalciteSeesIt) {
            size.add(table.selects());
            return table.plan();
        }
    }
}

package dev.weft.adapters.type;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCollation;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.jspecify.annotations.Nullable;

/** Makes Calcite keep tags, use Unicode, and merge types as PostgreSQL does. */
final class TypeFactory extends SqlTypeFactoryImpl {
    TypeFactory() {
        super(new TypeSystem());
    }

    RelDataType tagged(RelDataType plain, Object tag) {
        return canonize(new TaggedType(plain, tag));
    }

    @Override
    public Charset getDefaultCharset() {
        return StandardCharsets.UTF_8;
    }

    @Override
    public RelDataType createTypeWithNullability(RelDataType type, boolean nullable) {
        return type instanceof TaggedType tagged
                ? tagged(super.createTypeWithNullability(tagged.plain(), nullable), tagged.tag())
                : super.createTypeWithNullability(type, nullable);
    }

    @Override
    public RelDataType enforceTypeWithNullability(RelDataType type, boolean nullable) {
        return type.isStruct()
                ? super.enforceTypeWithNullability(type, nullable)
                : createTypeWithNullability(type, nullable);
    }

    @Override
    public RelDataType createTypeWithCharsetAndCollation(RelDataType type, Charset charset, SqlCollation collation) {
        return type instanceof TaggedType ? type : super.createTypeWithCharsetAndCollation(type, charset, collation);
    }

    @Override
    public @Nullable RelDataType leastRestrictive(List<RelDataType> types, SqlTypeMappingRule rule) {
        if (types.get(0).isStruct()) {
            return leastRestrictiveStructuredType(types);
        }
        boolean nullable = types.stream().anyMatch(RelDataType::isNullable);
        Optional<RelDataType> met = CommonType.of(types);
        if (met.isEmpty()) {
            types.forEach(Undecided::refuse);
        }
        return met.map(common -> createTypeWithNullability(common, nullable)).orElse(null);
    }
}

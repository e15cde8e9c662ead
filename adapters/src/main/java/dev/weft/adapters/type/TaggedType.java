package dev.weft.adapters.type;

import java.nio.charset.Charset;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCollation;
import org.apache.calcite.sql.type.AbstractSqlType;
import org.jspecify.annotations.Nullable;

/** A Calcite type that carries one more fact, which then follows its column through every operator. */
final class TaggedType extends AbstractSqlType {
    private final RelDataType plain;
    private final Object tag;

    TaggedType(RelDataType plain, Object tag) {
        super(plain.getSqlTypeName(), plain.isNullable(), null);
        this.plain = plain;
        this.tag = tag;
        computeDigest();
    }

    RelDataType plain() {
        return plain;
    }

    Object tag() {
        return tag;
    }

    @Override
    protected void generateTypeString(StringBuilder text, boolean withDetail) {
        text.append(plain).append(" AS ").append(tag);
    }

    @Override
    public int getPrecision() {
        return plain.getPrecision();
    }

    @Override
    public int getScale() {
        return plain.getScale();
    }

    @Override
    public @Nullable Charset getCharset() {
        return plain.getCharset();
    }

    @Override
    public @Nullable SqlCollation getCollation() {
        return plain.getCollation();
    }
}

package dev.weft.cli;

import com.google.common.primitives.Ints;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an option that counts from 1, so that any other value is wrong usage. */
final class FromOne implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String typed) {
        Integer number = Ints.tryParse(typed);
        if (number == null || number < 1) {
            throw new TypeConversionException("'" + typed + "' is not a whole number from 1");
        }
        return number;
    }
}

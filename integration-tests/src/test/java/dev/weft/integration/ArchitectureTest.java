package dev.weft.integration;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.weft.adapters.source.SourceProvider;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses WEFT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.weft");

    /** The front ends see the API's own package and the plain values, and nothing below them. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            adapters..,  adapters..
            linkage..,   linkage.. adapters..
            index..,     index.. linkage.. adapters..
            cleaning..,  cleaning.. linkage.. adapters..
            mediator..,  mediator.. cleaning.. index.. linkage.. adapters..
            web..,       web.. mediator adapters.data adapters.error
            cli..,       cli.. web web.call web.guard mediator adapters.data adapters.error
            """)
    void aModuleUsesOnlyWhatLiesBelowIt(String module, String allowed) {
        String[] packages =
                Stream.of(allowed.split(" ")).map(name -> "dev.weft." + name).toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage("dev.weft." + module)
                .should()
                .dependOnClassesThat(resideInAPackage("dev.weft..").and(resideOutsideOfPackages(packages)))
                .check(WEFT);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.weft.(**)").should().beFreeOfCycles().check(WEFT);
    }

    @Test
    void nothingOutsideAStoreNamesIt() {
        List<String> stores = ServiceLoader.load(SourceProvider.class).stream()
                .map(provider -> provider.type().getPackageName() + "..")
                .toList();
        assertThat(stores).isNotEmpty();
        stores.forEach(store -> noClasses()
                .that()
                .resideOutsideOfPackage(store)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(store)
                .check(WEFT));
    }
}

package dev.varve.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("-tests.jar"))
          .importPackages("dev.varve");

  @Test
  void theModelHasNoJavaFx() {
    noClasses()
        .that()
        .resideInAPackage("dev.varve.model..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("javafx..")
        .check(SOURCE);
  }

  @Test
  void viewModelsAndAllThatTheyUseHaveNoSceneClasses() {
    noClasses()
        .that()
        .haveSimpleNameEndingWith("ViewModel")
        .should()
        .transitivelyDependOnClassesThat()
        .resideInAnyPackage("javafx.scene..", "javafx.stage..")
        .check(SOURCE);
  }

  @ParameterizedTest
  @CsvSource({"iceberg, org.apache.iceberg..", "paimon, org.apache.paimon..", "delta, io.delta.."})
  void aFormatStaysInItsAdapter(String adapter, String library) {
    String inside = "dev.varve.model.format." + adapter + "..";
    noClasses()
        .that()
        .resideOutsideOfPackage(inside)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(library, inside)
        .check(SOURCE);
  }

  @Test
  void everyPackageIsNullMarked() {
    assertThat(SOURCE.stream().map(JavaClass::getPackage).distinct())
        .isNotEmpty()
        .allMatch(found -> found.isAnnotatedWith(NullMarked.class));
  }
}

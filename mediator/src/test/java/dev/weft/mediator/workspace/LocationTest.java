package dev.weft.mediator.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.error.WeftException;
import java.net.URLEncoder;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LocationTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            db://me:pw@h:5432/d                 | db://me@h:5432/d             | pw
            db://me:p@ss/w:r#d?@h/d             | db://me@h/d                  | p@ss/w:r#d?
            db://me:a@b@h/d?x=y@z               | db://me@h/d?x=y@z            | a@b
            db://me:12/34@h/d                   | db://me@h/d                  | 12/34
            db://me:a%40b+c@h                   | db://me@h                    | a@b+c
            db://me:100%@h                      | db://me@h                    | 100%
            db://me@corp:pw@h/d                 | db://me@corp@h/d             | pw
            db+srv://me:pw@a:1,[::1]:2/?r=s     | db+srv://me@a:1,[::1]:2/?r=s | pw
            db://h:5432/d?user=me@x.org         | db://h:5432/d?user=me@x.org  |
            db://me@h:5432/d?password=a@b       | db://me@h:5432/d             | a@b
            db://h/d?password=a&b&ssl=1         | db://h/d?ssl=1               | a&b
            jdbc:db://h/d?user=me&PASSWORD=p#w  | jdbc:db://h/d?user=me        | p#w
            jdbc:db://h:1;password=p&w;user=me  | jdbc:db://h:1;user=me        | p&w
            jdbc:db://h;pwd={a;b=}}%41};x=y     | jdbc:db://h;x=y              | a;b=}%41
            jdbc:db://h;x=y; PWD=a b            | jdbc:db://h;x=y              | a b
            jdbc:db:thin:@//h:1/d?password=p@w  | jdbc:db:thin:@//h:1/d        | p@w
            jdbc:db:file:d;user=a@b;password=@  | jdbc:db:file:d;user=a@b      | @
            jdbc:db:/data/me@home/a.db          | jdbc:db:/data/me@home/a.db   |
            /data/a:b@c.csv                     | /data/a:b@c.csv              |
            """)
    void partsThePasswordFromTheRest(String typed, String shown, String password) {
        assertThat(Location.parse(typed)).isEqualTo(new Location(shown, password));
    }

    @Property(seed = "1", tries = 300)
    void anEncodedPasswordComesBack(
            @ForAll @StringLength(min = 1, max = 12) @CharRange(from = ' ', to = 'ü') String password) {
        String encoded = URLEncoder.encode(password, UTF_8).replace("+", "%20");
        assertThat(Location.parse("db://me:" + encoded + "@h/d")).isEqualTo(new Location("db://me@h/d", password));
        assertThat(Location.parse("db://h/d?password=" + encoded)).isEqualTo(new Location("db://h/d", password));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "db://me:hunter2/d",
                "db://me:hunter2@h:port/d",
                "db:/me:hunter2@h/d",
                "db//me:hunter2@h/d",
                "me:hunter2@h/d",
                "host=h password=hunter2",
                "db://h/d?sslpassword=hunter2",
                "db://h/d?authMechanismProperties=AWS_SESSION_TOKEN:hunter2",
                "jdbc:db:thin:me/hunter2@h"
            })
    void aLocationThatWouldKeepItsSecretIsRefusedWithoutRepeatingIt(String typed) {
        assertThatThrownBy(() -> Location.parse(typed))
                .isInstanceOf(WeftException.class)
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"db://me:hun@ter2@h/d", "db://me:ter2/d", "db://h?a=1&password=hun&ter2", "me:ter2@h"})
    void hidesWhatMightBeAPassword(String typed) {
        assertThat(Location.hidePassword(typed)).contains("***").doesNotContain("ter2");
    }
}

package dev.weft.mediator.worksheet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.dhatim.fastexcel.Workbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorksheetTest {
    private static final String ID = new QuestionId("c", List.of("a")).written();

    @TempDir
    Path folder;

    private List<Reply> read(String text, String encoding) throws IOException {
        String content = text.replace("~", "\r\n").replace("ID", ID);
        Path file = Files.writeString(folder.resolve("back.csv"), content, Charset.forName(encoding));
        return Worksheet.read(file, new Cancellation());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            question,answer~ID,Köln~                                       | UTF-8    | Köln   | line 2
            \uFEFFAnswer ;x;QUESTION~1,5;;ID~                              | UTF-8    | 1,5    | line 2
            answer\tquestion~Köln\tID~                                     | UTF-16   | Köln   | line 2
            sep=;~To check;~;~question;answer~ID;7~;~Asked by the shop;~   | UTF-8    | 7      | line 5
            question,answer~~question,note,answer~ID,"a, b",x~             | UTF-8    | x      | line 4
            answer,question~x,ID,a note,another~                           | UTF-8    | x      | line 2
            answer,question~'NULL',ID~                                     | UTF-8    | 'NULL' | line 2
            """)
    void findsTheAnswerHoweverItWasSaved(String text, String encoding, String answer, String place) throws IOException {
        assertThat(read(text, encoding)).singleElement().satisfies(reply -> {
            assertThat(reply.answer()).isEqualTo(answer);
            assertThat(reply.place()).isEqualTo(place);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            row,answer~1,x~                    | no line of it names the columns question and answer
            ID,x~question,answer~              | line 1: No line above this one names
            question,answer,answer~ID,x,y~     | line 1: Two columns are called answer
            question,answer~ID,x~IDa,~         | line 3: Its question is damaged
            question,answer~ID,x~,y~           | line 3: Its question is missing
            answer,question~Smith, Jo,ID~      | line 2: Its question is not in the column question
            question,answer~ID,x~ID,1,5~       | line 3: It has more fields than the header
            question,answer~ID,x~ID,"y~        | line 3 opens a quote
            """)
    void refusesWhatCouldLoseOrMisplaceAnAnswer(String text, String problem) {
        assertThatThrownBy(() -> read(text, "UTF-8")).hasMessageContaining(problem);
    }

    @Test
    void readsEverySheetOfAWorkbookThatHasTheColumns() throws IOException {
        Path file = folder.resolve("misnamed.csv");
        try (OutputStream out = Files.newOutputStream(file);
                Workbook book = new Workbook(out, "test", null)) {
            book.newWorksheet("Notes").value(0, 0, "See the next sheet");
            org.dhatim.fastexcel.Worksheet sheet = book.newWorksheet("Cells");
            sheet.value(2, 1, "question");
            sheet.value(2, 2, "answer");
            sheet.value(4, 1, ID);
            sheet.value(4, 2, 7.0);
        }
        assertThat(Worksheet.read(file, new Cancellation())).singleElement().satisfies(reply -> {
            assertThat(reply.answer()).isEqualTo("7");
            assertThat(reply.isExact()).isTrue();
            assertThat(reply.place()).isEqualTo("sheet Cells, line 5");
        });
    }
}

@param java.util.List<String> notes
@for(String note : notes)<p class="hint">@template.message(note)</p>@endfor

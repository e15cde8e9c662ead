@param java.util.List<String> notes
@for(String note : notes)<p class="hint">${note}</p>@endfor

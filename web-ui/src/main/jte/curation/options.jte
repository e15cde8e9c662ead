@param java.util.List<String> names
@for(String name : names)<option value="${name}"></option>@endfor

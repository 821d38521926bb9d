; For one user, so that it needs no administrator. packaging/build-windows fills build\windows first.
Unicode true
Name "AD Studio"
OutFile "..\dist\AD-Studio-${VERSION}-setup.exe"
RequestExecutionLevel user
; Fixed, since upgrading and uninstalling delete the folder whole.
InstallDir "$LOCALAPPDATA\Programs\AD Studio"
ManifestDPIAware true

!include MUI2.nsh
!define MUI_ICON "..\resources\icons\ad-studio.ico"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\AD Studio"
!define HOME "$LOCALAPPDATA\Programs\AD Studio"
!define START "-I -m ad_studio"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_LICENSE "..\LICENSE"
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro RemoveProgram
    ClearErrors
    Delete "${HOME}\pythonw.exe"
    IfErrors 0 +3
        MessageBox MB_OK "Close AD Studio first." /SD IDOK
        Abort
    RMDir /r "${HOME}"
!macroend

Section
    StrCpy $INSTDIR "${HOME}"
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "..\build\windows\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\AD Studio.lnk" "$INSTDIR\pythonw.exe" "${START}" "$INSTDIR\ad-studio.ico"
    CreateShortcut "$DESKTOP\AD Studio.lnk" "$INSTDIR\pythonw.exe" "${START}" "$INSTDIR\ad-studio.ico"
    WriteRegStr HKCU "Software\Classes\.adstudio" "" "ADStudio.Project"
    WriteRegStr HKCU "Software\Classes\ADStudio.Project" "" "AD Studio project"
    WriteRegStr HKCU "Software\Classes\ADStudio.Project\DefaultIcon" "" "$INSTDIR\ad-studio.ico"
    WriteRegStr HKCU "Software\Classes\ADStudio.Project\shell\open\command" "" '"$INSTDIR\pythonw.exe" ${START} "%1"'
    WriteRegStr HKCU "${LISTING}" DisplayName "AD Studio"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\ad-studio.ico"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
SectionEnd

; Projects, backups, settings and models stay.
Section Uninstall
    !insertmacro RemoveProgram
    Delete "$SMPROGRAMS\AD Studio.lnk"
    Delete "$DESKTOP\AD Studio.lnk"
    DeleteRegKey HKCU "Software\Classes\.adstudio"
    DeleteRegKey HKCU "Software\Classes\ADStudio.Project"
    DeleteRegKey HKCU "${LISTING}"
SectionEnd

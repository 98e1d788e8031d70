<?xml version="1.0" encoding="utf-8"?>
<Wix xmlns="http://schemas.microsoft.com/wix/2006/wi">
  <!-- Never change it: it is how a new version finds the old one. -->
  <?define UpgradeCode = "916A5C75-BE81-4C2C-911C-607B032CA258"?>
  <Product Id="*" Name="Toastbell" Manufacturer="The toastbell contributors" Version="$(var.Version)" Language="1033" UpgradeCode="$(var.UpgradeCode)">
    <Package InstallScope="perUser" InstallerVersion="500" Compressed="yes" Description="Toastbell $(var.Version)" />
    <Media Id="1" Cabinet="toastbell.cab" EmbedCab="yes" />
    <Icon Id="toastbell.ico" SourceFile="files/dist/assets/icon.ico" />
    <Property Id="ARPPRODUCTICON" Value="toastbell.ico" />
    <Property Id="ARPNOMODIFY" Value="1" />

    <!-- msi.ts extends OLDERVERSION to this very version. -->
    <Upgrade Id="$(var.UpgradeCode)">
      <UpgradeVersion Property="OLDERVERSION" Minimum="0.0.0" IncludeMinimum="yes" Maximum="$(var.Version)" />
      <UpgradeVersion Property="NEWERVERSION" Minimum="$(var.Version)" IncludeMinimum="no" OnlyDetect="yes" />
    </Upgrade>
    <Condition Message="A newer Toastbell is installed. To go back to this version, remove that one first.">Installed OR NOT NEWERVERSION</Condition>
    <!-- wixl records no file versions. Windows would take the old node.exe for newer, skip ours, then remove the old. -->
    <Property Id="REINSTALLMODE" Value="amus" />

    <!-- An upgrade or a removal must find a folder that the user chose. -->
    <Property Id="INSTALLDIR">
      <RegistrySearch Id="InstalledFolder" Root="HKCU" Key="Software\Toastbell\Installer" Name="Folder" Type="raw" Win64="yes" />
    </Property>
    <Directory Id="TARGETDIR" Name="SourceDir">
      <Directory Id="LocalAppDataFolder">
        <Directory Id="UserPrograms" Name="Programs">
          <Directory Id="INSTALLDIR" Name="Toastbell">
            <!-- "toastbell install" reads this key, and then makes no entry of its own in Installed apps. -->
            <Component Id="Registration" Guid="DD113E54-CFBB-4796-9C65-7172B4C66952" Win64="yes">
              <RegistryValue Root="HKCU" Key="Software\Toastbell\Installer" Name="Folder" Type="string" Value="[INSTALLDIR]" KeyPath="yes" />
            </Component>
          </Directory>
          <!-- Programs goes too, unless it holds something else. -->
          <Component Id="UserProgramsFolder" Guid="3D0016DA-46F0-4742-B748-959AA836D4AE" Win64="yes">
            <CreateFolder />
          </Component>
        </Directory>
      </Directory>
    </Directory>
    <Feature Id="Toastbell" Level="1">
      <ComponentRef Id="Registration" />
      <ComponentRef Id="UserProgramsFolder" />
      <ComponentGroupRef Id="Files" />
    </Feature>

    <!-- Where Script Host is off, node.exe runs by itself, in a console window. A DWORD is read as "#0". -->
    <Property Id="USERSCRIPTHOST">
      <RegistrySearch Id="UserScriptHost" Root="HKCU" Key="Software\Microsoft\Windows Script Host\Settings" Name="Enabled" Type="raw" Win64="yes" />
    </Property>
    <Property Id="MACHINESCRIPTHOST">
      <RegistrySearch Id="MachineScriptHost" Root="HKLM" Key="Software\Microsoft\Windows Script Host\Settings" Name="Enabled" Type="raw" Win64="yes" />
    </Property>
    <CustomAction Id="UseScriptHost" Property="Runner" Value="[System64Folder]wscript.exe" Impersonate="yes" />
    <CustomAction Id="UseSetupScript" Property="RunnerArguments" Value="//B &quot;[INSTALLDIR]setup.js&quot; //E:JScript" Impersonate="yes" />
    <CustomAction Id="UseNode" Property="Runner" Value="[INSTALLDIR]node.exe" Impersonate="yes" />
    <CustomAction Id="UseCli" Property="RunnerArguments" Value="&quot;[INSTALLDIR]dist\cli.cjs&quot;" Impersonate="yes" />

    <!-- A set-up step that fails is for "toastbell doctor" to show, and no reason to take the program away. -->
    <CustomAction Id="SetUp" Property="Runner" ExeCommand="[RunnerArguments] install" Execute="deferred" Impersonate="yes" Return="ignore" />
    <CustomAction Id="UndoSetUp" Property="Runner" ExeCommand="[RunnerArguments] uninstall" Execute="deferred" Impersonate="yes" Return="ignore" />

    <InstallExecuteSequence>
      <Custom Action="UseScriptHost" Sequence="1010" />
      <Custom Action="UseSetupScript" Sequence="1011" />
      <Custom Action="UseNode" Sequence="1012">USERSCRIPTHOST="0" OR USERSCRIPTHOST="#0" OR MACHINESCRIPTHOST="0" OR MACHINESCRIPTHOST="#0"</Custom>
      <Custom Action="UseCli" Sequence="1013">Runner &gt;&gt; "node.exe"</Custom>
      <RemoveExistingProducts Sequence="1401" />
      <Custom Action="UndoSetUp" Sequence="1700">REMOVE="ALL" AND NOT UPGRADINGPRODUCTCODE</Custom>
      <Custom Action="SetUp" Sequence="6500">NOT REMOVE="ALL"</Custom>
    </InstallExecuteSequence>
  </Product>
</Wix>

Feature: JSON Editor

  Scenario: Set some JSON, and get it back in an alert
    Given I open "/jsoneditor/examples/01_basic_usage.html"
    When I click the "Set JSON" button
    Then I should see "Hello World"
    When I double-click "Hello World"
    And I press "ctrl+a"
    And I type "Good morning"
    And I click the "Get JSON" button
    Then I should see '"string": "Good morning"'
    When I click "OK"
    And I click the "Set JSON" button
    Then I should see "Hello World"
